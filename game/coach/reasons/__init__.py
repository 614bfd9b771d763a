"""Why a choice is right. Each reason is a claim that the computer has tested, and none is given that fails its test."""
