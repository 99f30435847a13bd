function love.conf(settings)
  for name in pairs(settings.modules) do settings.modules[name] = name == "physics" end
end
