love.conf = require("kit").window("stealth", 800, 600)
