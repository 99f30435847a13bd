love.conf = require("kit").window("meteor", 640, 480)
