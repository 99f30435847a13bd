-- Returns the function that runs one input, with the world validated after each call.
require "carom"
assert(require("carom.core").validate, "this build has no validator")
if os.getenv("FUZZ_BYTES") then return (require "fuzz.bytes") end
require("support.validation").start()
return (require "fuzz.main")
