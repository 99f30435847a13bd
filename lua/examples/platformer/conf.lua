love.conf = require("kit").window("platformer", 960, 544)
