function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  return function() return 1 end
end

function love.run()
  require("scenes." .. arg[2])
  print(arg[2] .. ": ok")
  return function() return 0 end
end
