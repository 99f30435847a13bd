-- The busted command is tied to one interpreter. This runs it on whichever one starts the file.
require("busted.runner")({ standalone = false })
