-- What busted uses of luasystem, for interpreters that Debian has no build of it for.
return { gettime = os.time, monotime = os.clock }
