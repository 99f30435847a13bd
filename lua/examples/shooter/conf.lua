love.conf = require("kit").window("shooter", 1120, 700)
