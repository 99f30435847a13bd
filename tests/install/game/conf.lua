function love.conf(t)
  t.identity = "game"
  for _, name in ipairs({ "window", "graphics", "audio", "sound", "joystick" }) do
    t.modules[name] = false
  end
end

-- Ends the game with a failure, where LÖVE would show an error screen and wait.
function love.errorhandler(message)
  print(message)
  os.exit(1)
end
