(table $growing 0 funcref)
(elem declare func $misbehave)
(func $misbehave
  (loop (drop (table.grow $growing (ref.func $misbehave) (i32.const 1000000))) (br 0)))
