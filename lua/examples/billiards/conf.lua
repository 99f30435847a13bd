love.conf = require("kit").window("billiards", 1000, 620)
