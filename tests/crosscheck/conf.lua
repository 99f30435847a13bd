function love.conf(config)
  for module in pairs(config.modules) do config.modules[module] = module == "physics" end
end
