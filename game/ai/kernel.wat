;; The nets' arithmetic, eight products to an instruction. It knows nothing of backgammon.
;;
;; Values and weights are 16-bit integers, and their sums are 32-bit. So every machine gets the very same bits, and
;; twice as much of a net fits the processor's cache as would in floats.
;; Most inputs, and most units after the ramp, are zero. So a layer first lists its other inputs, and then adds up
;; only their rows of weights. 32 rows of a batch go through each block of 32 outputs together.
;;
;; A net in memory, as 32-bit words (game/ai/net.py writes it):
;;   address of the units table, counts in a row, features in a row, the features' scale, outputs, layers,
;;   two floats: what 1 in a sum stands for, and the rounder of $ramp,
;;   then for each layer: its width (a multiple of 32), the address of its biases, and that of its weights,
;;   which come a block at a time: for each input, its 32 weights.
(module
  (memory (export "memory") 6)
  ;; Each row of a batch has a workspace: one layer's sums (at most 1,024), its values, the length of its list in
  ;; bytes, and the list in two parts: for each value that is not zero, the offset of its row of weights, and itself.
  (global $values i32 (i32.const 4096))
  (global $list_length i32 (i32.const 6272))
  (global $listed_rows i32 (i32.const 6336))
  (global $listed_values i32 (i32.const 8448))
  (global $space_size i32 (i32.const 10560))

  ;; Adds pages of 64 KiB to the memory, and returns the address of the first.
  (func (export "reserve") (param $pages i32) (result i32)
    (i32.shl (memory.grow (local.get $pages)) (i32.const 16)))

  ;; Answers `count` rows of bytes, writing each one's outputs as floats.
  (func (export "answer") (param $net i32) (param $row i32) (param $count i32) (param $out i32)
    (local $size i32) (local $layer i32) (local $last i32)
    (local $space i32) (local $spaces i32) (local $width i32) (local $block i32)
    (local.set $last (i32.add (local.get $net) (i32.mul (i32.load offset=20 (local.get $net)) (i32.const 12))))
    (loop $batches
      (local.set $spaces (i32.const 0))
      (loop $rows
        (local.set $size (call $spread (local.get $spaces) (local.get $net) (local.get $row)))
        (local.set $row
          (i32.add (local.get $row) (i32.add (i32.load offset=4 (local.get $net)) (i32.load offset=8 (local.get $net)))))
        (local.set $count (i32.sub (local.get $count) (i32.const 1)))
        (local.set $spaces (i32.add (local.get $spaces) (global.get $space_size)))
        (br_if $rows (i32.and
          (i32.ne (local.get $count) (i32.const 0))
          (i32.lt_u (local.get $spaces) (i32.mul (global.get $space_size) (i32.const 32))))))
      (local.set $layer (local.get $net))
      (loop $layers
        (local.set $space (i32.const 0))
        (loop $rows
          (if (i32.ne (local.get $layer) (local.get $net)) (then (call $ramp (local.get $space) (local.get $size) (local.get $net))))
          (call $make_list (local.get $space) (local.get $size))
          (br_if $rows (i32.ne (local.tee $space (i32.add (local.get $space) (global.get $space_size))) (local.get $spaces))))
        (local.set $width (i32.load offset=32 (local.get $layer)))
        (local.set $block (i32.const 0))
        (loop $blocks
          (call $add_rows
            (local.get $spaces)
            (i32.shl (local.get $block) (i32.const 1))
            (i32.add (i32.load offset=36 (local.get $layer)) (i32.shl (local.get $block) (i32.const 1)))
            (i32.add (i32.load offset=40 (local.get $layer)) (i32.mul (local.get $block) (local.get $size))))
          (br_if $blocks
            (i32.ne (local.tee $block (i32.add (local.get $block) (i32.const 64))) (i32.shl (local.get $width) (i32.const 1)))))
        (local.set $size (local.get $width))
        (br_if $layers (i32.ne (local.tee $layer (i32.add (local.get $layer) (i32.const 12))) (local.get $last))))
      (local.set $space (i32.const 0))
      (local.set $width (i32.shl (i32.load offset=16 (local.get $net)) (i32.const 2)))
      (loop $rows  ;; What is written beyond a row's outputs is overwritten or never read.
        (local.set $block (i32.const 0))
        (loop $fours
          (v128.store (i32.add (local.get $out) (local.get $block)) (f32x4.mul
            (f32x4.convert_i32x4_s (v128.load (i32.add (local.get $space) (local.get $block))))
            (v128.load32_splat offset=24 (local.get $net))))
          (br_if $fours (i32.lt_u (local.tee $block (i32.add (local.get $block) (i32.const 16))) (local.get $width))))
        (local.set $out (i32.add (local.get $out) (local.get $width)))
        (br_if $rows (i32.ne (local.tee $space (i32.add (local.get $space) (global.get $space_size))) (local.get $spaces))))
      (br_if $batches (local.get $count))))

  ;; Turns a row into the first values: four units for each count, then each feature scaled. Returns how many there are.
  (func $spread (param $space i32) (param $net i32) (param $row i32) (result i32)
    (local $start i32) (local $to i32) (local $end i32) (local $units i32)
    (local.set $to (local.tee $start (i32.add (local.get $space) (global.get $values))))
    (local.set $units (i32.load (local.get $net)))
    (local.set $end (i32.add (local.get $row) (i32.load offset=4 (local.get $net))))
    (loop $counts
      (i64.store (local.get $to)
        (i64.load (i32.add (local.get $units) (i32.shl (i32.load8_u (local.get $row)) (i32.const 3)))))
      (local.set $to (i32.add (local.get $to) (i32.const 8)))
      (br_if $counts (i32.ne (local.tee $row (i32.add (local.get $row) (i32.const 1))) (local.get $end))))
    (local.set $end (i32.add (local.get $row) (i32.load offset=8 (local.get $net))))
    (loop $features
      (if (i32.ne (local.get $row) (local.get $end)) (then
        (i32.store16 (local.get $to) (i32.mul (i32.load8_u (local.get $row)) (i32.load offset=12 (local.get $net))))
        (local.set $to (i32.add (local.get $to) (i32.const 2)))
        (local.set $row (i32.add (local.get $row) (i32.const 1)))
        (br $features))))
    (i32.shr_u (i32.sub (local.get $to) (local.get $start)) (i32.const 1)))

  ;; `ramp` of game/ai/weights.py, from a layer's sums to its values. It works in floats.
  (func $ramp (param $at i32) (param $size i32) (param $net i32)
    (local $end i32) (local $to i32) (local $sums v128) (local $bend v128) (local $whole v128)
    (local $step v128) (local $rounder v128)
    (local.set $step (v128.load32_splat offset=24 (local.get $net)))
    (local.set $rounder (v128.load32_splat offset=28 (local.get $net)))
    (local.set $to (i32.add (local.get $at) (global.get $values)))
    (local.set $end (i32.add (local.get $at) (i32.shl (local.get $size) (i32.const 2))))
    (loop $fours
      (local.set $sums (f32x4.mul
        (f32x4.convert_i32x4_s (i32x4.max_s (v128.load (local.get $at)) (v128.const i32x4 0 0 0 0)))
        (local.get $step)))
      (local.set $bend (f32x4.pmin (local.get $sums) (v128.const f32x4 1 1 1 1)))
      ;; The rounder is so large that a float beside it keeps only whole steps of a value, in its low bits.
      (local.set $whole (i32x4.sub
        (f32x4.add
          (f32x4.mul (local.get $bend)
            (f32x4.sub (local.get $sums) (f32x4.mul (local.get $bend) (v128.const f32x4 0.5 0.5 0.5 0.5))))
          (local.get $rounder))
        (local.get $rounder)))
      (v128.store64_lane 0 (local.get $to) (i16x8.narrow_i32x4_s (local.get $whole) (local.get $whole)))
      (local.set $to (i32.add (local.get $to) (i32.const 8)))
      (br_if $fours (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; Lists the values that are not zero, and a zero after them, since they are read in pairs. It takes in 64 at a glance.
  (func $make_list (param $space i32) (param $size i32)
    (local $values i32) (local $first i32) (local $at i32) (local $index i32) (local $end i32)
    (local $found i64) (local $shift i64)
    (local.set $values (i32.add (local.get $space) (global.get $values)))
    (local.set $end (local.get $space))
    (loop $sixty_fours
      (local.set $found (i64.const 0))
      (local.set $shift (i64.const 0))
      (local.set $first (local.get $at))
      (loop $sixteens
        (local.set $index (i32.add (local.get $values) (i32.shl (local.get $at) (i32.const 1))))
        (local.set $found (i64.or (local.get $found) (i64.shl
          (i64.extend_i32_u (i32.xor (i32.const 0xffff) (i8x16.bitmask (i8x16.eq
            (i8x16.narrow_i16x8_s (v128.load (local.get $index)) (v128.load offset=16 (local.get $index)))
            (v128.const i32x4 0 0 0 0)))))
          (local.get $shift))))
        (br_if $sixteens (i32.and
          (i64.ne (local.tee $shift (i64.add (local.get $shift) (i64.const 16))) (i64.const 64))
          (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $size)))))
      (loop $listing
        (if (i64.ne (local.get $found) (i64.const 0)) (then
          (local.set $index (i32.add (local.get $first) (i32.wrap_i64 (i64.ctz (local.get $found)))))
          (i32.store16 (i32.add (local.get $end) (global.get $listed_rows)) (i32.shl (local.get $index) (i32.const 6)))
          (i32.store16 (i32.add (local.get $end) (global.get $listed_values))
            (i32.load16_u (i32.add (local.get $values) (i32.shl (local.get $index) (i32.const 1)))))
          (local.set $end (i32.add (local.get $end) (i32.const 2)))
          (local.set $found (i64.and (local.get $found) (i64.sub (local.get $found) (i64.const 1))))
          (br $listing))))
      (br_if $sixty_fours (i32.ne (local.get $at) (local.get $size))))
    (i32.store16 (i32.add (local.get $end) (global.get $listed_rows)) (i32.const 0))
    (i32.store16 (i32.add (local.get $end) (global.get $listed_values)) (i32.const 0))
    (i32.store (i32.add (local.get $space) (global.get $list_length)) (i32.sub (local.get $end) (local.get $space))))

  ;; One block of every row's new sums: the biases plus each listed value times its weights, summed in registers.
  ;; Two rows of weights are zipped together, so that one instruction multiplies both by their values and adds them.
  (func $add_rows (param $spaces i32) (param $block i32) (param $biases i32) (param $weights i32)
    (local $space i32) (local $to i32) (local $entry i32) (local $end i32) (local $one i32) (local $other i32)
    (local $pair v128) (local $x v128) (local $y v128)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local $e v128) (local $f v128) (local $g v128) (local $h v128)
    (loop $rows
      (local.set $to (i32.add (local.get $space) (local.get $block)))
      (local.set $entry (local.get $space))
      (local.set $end (i32.add (local.get $space) (i32.load (i32.add (local.get $space) (global.get $list_length)))))
      (local.set $a (v128.load offset=0 (local.get $biases)))
      (local.set $b (v128.load offset=16 (local.get $biases)))
      (local.set $c (v128.load offset=32 (local.get $biases)))
      (local.set $d (v128.load offset=48 (local.get $biases)))
      (local.set $e (v128.load offset=64 (local.get $biases)))
      (local.set $f (v128.load offset=80 (local.get $biases)))
      (local.set $g (v128.load offset=96 (local.get $biases)))
      (local.set $h (v128.load offset=112 (local.get $biases)))
      (loop $pairs
        (local.set $one (i32.add (local.get $weights) (i32.load16_u (i32.add (local.get $entry) (global.get $listed_rows)))))
        (local.set $other
          (i32.add (local.get $weights) (i32.load16_u offset=2 (i32.add (local.get $entry) (global.get $listed_rows)))))
        (local.set $pair (v128.load32_splat (i32.add (local.get $entry) (global.get $listed_values))))
        (local.set $x (v128.load offset=0 (local.get $one)))
        (local.set $y (v128.load offset=0 (local.get $other)))
        (local.set $a (i32x4.add (local.get $a) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23 (local.get $x) (local.get $y)))))
        (local.set $b (i32x4.add (local.get $b) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31 (local.get $x) (local.get $y)))))
        (local.set $x (v128.load offset=16 (local.get $one)))
        (local.set $y (v128.load offset=16 (local.get $other)))
        (local.set $c (i32x4.add (local.get $c) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23 (local.get $x) (local.get $y)))))
        (local.set $d (i32x4.add (local.get $d) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31 (local.get $x) (local.get $y)))))
        (local.set $x (v128.load offset=32 (local.get $one)))
        (local.set $y (v128.load offset=32 (local.get $other)))
        (local.set $e (i32x4.add (local.get $e) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23 (local.get $x) (local.get $y)))))
        (local.set $f (i32x4.add (local.get $f) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31 (local.get $x) (local.get $y)))))
        (local.set $x (v128.load offset=48 (local.get $one)))
        (local.set $y (v128.load offset=48 (local.get $other)))
        (local.set $g (i32x4.add (local.get $g) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23 (local.get $x) (local.get $y)))))
        (local.set $h (i32x4.add (local.get $h) (i32x4.dot_i16x8_s (local.get $pair)
          (i8x16.shuffle 8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31 (local.get $x) (local.get $y)))))
        (br_if $pairs (i32.lt_u (local.tee $entry (i32.add (local.get $entry) (i32.const 4))) (local.get $end))))
      (v128.store offset=0 (local.get $to) (local.get $a))
      (v128.store offset=16 (local.get $to) (local.get $b))
      (v128.store offset=32 (local.get $to) (local.get $c))
      (v128.store offset=48 (local.get $to) (local.get $d))
      (v128.store offset=64 (local.get $to) (local.get $e))
      (v128.store offset=80 (local.get $to) (local.get $f))
      (v128.store offset=96 (local.get $to) (local.get $g))
      (v128.store offset=112 (local.get $to) (local.get $h))
      (br_if $rows (i32.ne (local.tee $space (i32.add (local.get $space) (global.get $space_size))) (local.get $spaces))))))
