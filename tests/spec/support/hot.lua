-- hot(f) calls f often enough for LuaJIT to compile it.
return function(f)
  for _ = 1, 150 do f() end
end
