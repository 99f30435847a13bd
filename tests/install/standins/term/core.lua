-- What busted uses of lua-term, for interpreters that Debian has no build of it for.
return {
  isatty = function()
    return false
  end,
}
