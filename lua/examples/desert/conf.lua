love.conf = require("kit").window("desert", 800, 600)
