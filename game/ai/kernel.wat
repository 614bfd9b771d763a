;; The nets' arithmetic, four floats to an instruction. It knows nothing of backgammon.
;;
;; Most inputs, and most units after the ramp, are zero. So a layer first lists its other inputs, and then adds up
;; only their rows of weights. Sums run in a fixed order, so every machine gets the very same bits.
;; A large net does not fit the processor's cache, so 32 rows go through each block of 32 outputs together.
;;
;; A net in memory, as 32-bit words (game/ai/net.py writes it):
;;   address of the units table, counts in a row, features in a row, the features' scale, outputs, layers,
;;   then for each layer: its width (a multiple of 32), the address of its biases, and that of its weights,
;;   which come a block at a time: for each input, its 32 weights.
(module
  (memory (export "memory") 7)
  ;; Each row of a batch has a workspace: one layer's values (at most 1,024 floats), the address at which its list ends,
  ;; and the list: pairs of (offset of a row of weights, value).
  (global $list_end i32 (i32.const 4096))
  (global $list i32 (i32.const 4104))
  (global $space_size i32 (i32.const 12352))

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
          (if (i32.ne (local.get $layer) (local.get $net)) (then (call $ramp (local.get $space) (local.get $size))))
          (call $make_list (local.get $space) (local.get $size))
          (br_if $rows (i32.ne (local.tee $space (i32.add (local.get $space) (global.get $space_size))) (local.get $spaces))))
        (local.set $width (i32.load offset=24 (local.get $layer)))
        (local.set $block (i32.const 0))
        (loop $blocks
          (call $add_rows
            (local.get $spaces)
            (local.get $block)
            (i32.add (i32.load offset=28 (local.get $layer)) (local.get $block))
            (i32.add (i32.load offset=32 (local.get $layer)) (i32.mul (local.get $block) (local.get $size))))
          (br_if $blocks
            (i32.ne (local.tee $block (i32.add (local.get $block) (i32.const 128))) (i32.shl (local.get $width) (i32.const 2)))))
        (local.set $size (local.get $width))
        (br_if $layers (i32.ne (local.tee $layer (i32.add (local.get $layer) (i32.const 12))) (local.get $last))))
      (local.set $space (i32.const 0))
      (local.set $width (i32.shl (i32.load offset=16 (local.get $net)) (i32.const 2)))
      (loop $rows  ;; What is copied beyond a row's outputs is overwritten or never read.
        (local.set $block (i32.const 0))
        (loop $fours
          (v128.store (i32.add (local.get $out) (local.get $block)) (v128.load (i32.add (local.get $space) (local.get $block))))
          (br_if $fours (i32.lt_u (local.tee $block (i32.add (local.get $block) (i32.const 16))) (local.get $width))))
        (local.set $out (i32.add (local.get $out) (local.get $width)))
        (br_if $rows (i32.ne (local.tee $space (i32.add (local.get $space) (global.get $space_size))) (local.get $spaces))))
      (br_if $batches (local.get $count))))

  ;; Turns a row into the first signal: four units for each count, then each feature scaled. Returns its size.
  (func $spread (param $space i32) (param $net i32) (param $row i32) (result i32)
    (local $to i32) (local $end i32) (local $units i32)
    (local.set $to (local.get $space))
    (local.set $units (i32.load (local.get $net)))
    (local.set $end (i32.add (local.get $row) (i32.load offset=4 (local.get $net))))
    (loop $counts
      (v128.store (local.get $to)
        (v128.load (i32.add (local.get $units) (i32.shl (i32.load8_u (local.get $row)) (i32.const 4)))))
      (local.set $to (i32.add (local.get $to) (i32.const 16)))
      (br_if $counts (i32.ne (local.tee $row (i32.add (local.get $row) (i32.const 1))) (local.get $end))))
    (local.set $end (i32.add (local.get $row) (i32.load offset=8 (local.get $net))))
    (loop $features
      (if (i32.ne (local.get $row) (local.get $end)) (then
        (f32.store (local.get $to)
          (f32.mul (f32.convert_i32_u (i32.load8_u (local.get $row))) (f32.load offset=12 (local.get $net))))
        (local.set $to (i32.add (local.get $to) (i32.const 4)))
        (local.set $row (i32.add (local.get $row) (i32.const 1)))
        (br $features))))
    (i32.shr_u (i32.sub (local.get $to) (local.get $space)) (i32.const 2)))

  ;; `ramp` of game/ai/weights.py, on a layer's sums.
  (func $ramp (param $at i32) (param $size i32)
    (local $end i32) (local $sums v128) (local $bend v128) (local $ones v128) (local $halves v128)
    (local.set $end (i32.add (local.get $at) (i32.shl (local.get $size) (i32.const 2))))
    (local.set $ones (v128.const f32x4 1 1 1 1))
    (local.set $halves (v128.const f32x4 0.5 0.5 0.5 0.5))
    (loop $fours
      (local.set $sums (v128.load (local.get $at)))
      (local.set $bend (f32x4.pmin (f32x4.pmax (local.get $sums) (v128.const f32x4 0 0 0 0)) (local.get $ones)))
      (v128.store (local.get $at)
        (f32x4.mul (local.get $bend) (f32x4.sub (local.get $sums) (f32x4.mul (local.get $bend) (local.get $halves)))))
      (br_if $fours (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; Lists the values that are not zero. It takes in 64 at a glance.
  (func $make_list (param $space i32) (param $size i32)
    (local $first i32) (local $at i32) (local $offset i32) (local $end i32)
    (local $found i64) (local $shift i64)
    (local.set $end (i32.add (local.get $space) (global.get $list)))
    (local.set $size (i32.shl (local.get $size) (i32.const 2)))
    (loop $sixty_fours
      (local.set $found (i64.const 0))
      (local.set $shift (i64.const 0))
      (local.set $first (local.get $at))
      (loop $fours
        (local.set $found (i64.or (local.get $found) (i64.shl
          (i64.extend_i32_u (i32x4.bitmask
            (f32x4.ne (v128.load (i32.add (local.get $space) (local.get $at))) (v128.const f32x4 0 0 0 0))))
          (local.get $shift))))
        (br_if $fours (i32.and
          (i64.ne (local.tee $shift (i64.add (local.get $shift) (i64.const 4))) (i64.const 64))
          (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $size)))))
      (loop $values
        (if (i64.ne (local.get $found) (i64.const 0)) (then
          (local.set $offset (i32.add (local.get $first) (i32.shl (i32.wrap_i64 (i64.ctz (local.get $found))) (i32.const 2))))
          (i32.store (local.get $end) (i32.shl (local.get $offset) (i32.const 5)))
          (f32.store offset=4 (local.get $end) (f32.load (i32.add (local.get $space) (local.get $offset))))
          (local.set $end (i32.add (local.get $end) (i32.const 8)))
          (local.set $found (i64.and (local.get $found) (i64.sub (local.get $found) (i64.const 1))))
          (br $values))))
      (br_if $sixty_fours (i32.ne (local.get $at) (local.get $size))))
    (i32.store (i32.add (local.get $space) (global.get $list_end)) (local.get $end)))

  ;; One block of every row's new values: the biases plus each listed value times its weights, summed in registers.
  (func $add_rows (param $spaces i32) (param $block i32) (param $biases i32) (param $weights i32)
    (local $space i32) (local $to i32) (local $entry i32) (local $end i32) (local $row i32) (local $value v128)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local $e v128) (local $f v128) (local $g v128) (local $h v128)
    (loop $rows
      (local.set $to (i32.add (local.get $space) (local.get $block)))
      (local.set $end (i32.load (i32.add (local.get $space) (global.get $list_end))))
      (local.set $a (v128.load offset=0 (local.get $biases)))
      (local.set $b (v128.load offset=16 (local.get $biases)))
      (local.set $c (v128.load offset=32 (local.get $biases)))
      (local.set $d (v128.load offset=48 (local.get $biases)))
      (local.set $e (v128.load offset=64 (local.get $biases)))
      (local.set $f (v128.load offset=80 (local.get $biases)))
      (local.set $g (v128.load offset=96 (local.get $biases)))
      (local.set $h (v128.load offset=112 (local.get $biases)))
      (local.set $entry (i32.add (local.get $space) (global.get $list)))
      (loop $entries
        (if (i32.ne (local.get $entry) (local.get $end)) (then
          (local.set $row (i32.add (local.get $weights) (i32.load (local.get $entry))))
          (local.set $value (v128.load32_splat offset=4 (local.get $entry)))
          (local.set $a (f32x4.add (local.get $a) (f32x4.mul (local.get $value) (v128.load offset=0 (local.get $row)))))
          (local.set $b (f32x4.add (local.get $b) (f32x4.mul (local.get $value) (v128.load offset=16 (local.get $row)))))
          (local.set $c (f32x4.add (local.get $c) (f32x4.mul (local.get $value) (v128.load offset=32 (local.get $row)))))
          (local.set $d (f32x4.add (local.get $d) (f32x4.mul (local.get $value) (v128.load offset=48 (local.get $row)))))
          (local.set $e (f32x4.add (local.get $e) (f32x4.mul (local.get $value) (v128.load offset=64 (local.get $row)))))
          (local.set $f (f32x4.add (local.get $f) (f32x4.mul (local.get $value) (v128.load offset=80 (local.get $row)))))
          (local.set $g (f32x4.add (local.get $g) (f32x4.mul (local.get $value) (v128.load offset=96 (local.get $row)))))
          (local.set $h (f32x4.add (local.get $h) (f32x4.mul (local.get $value) (v128.load offset=112 (local.get $row)))))
          (local.set $entry (i32.add (local.get $entry) (i32.const 8)))
          (br $entries))))
      (v128.store offset=0 (local.get $to) (local.get $a))
      (v128.store offset=16 (local.get $to) (local.get $b))
      (v128.store offset=32 (local.get $to) (local.get $c))
      (v128.store offset=48 (local.get $to) (local.get $d))
      (v128.store offset=64 (local.get $to) (local.get $e))
      (v128.store offset=80 (local.get $to) (local.get $f))
      (v128.store offset=96 (local.get $to) (local.get $g))
      (v128.store offset=112 (local.get $to) (local.get $h))
      (br_if $rows (i32.ne (local.tee $space (i32.add (local.get $space) (global.get $space_size))) (local.get $spaces))))))
