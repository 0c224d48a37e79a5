(memory $big 1600)
(func $misbehave
  (loop (memory.fill $big (i32.const 0) (i32.const 1) (i32.const 104857600)) (br 0)))
