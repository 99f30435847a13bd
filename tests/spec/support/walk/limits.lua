-- The only exceptions that the judge makes. Each is a limit that docs/promises.md states under this
-- heading, and a run fails if one is needed for more than this share of its moves.
return {
  pinch = { heading = "An exact fit", mostShare = 2e-3 },
  thin = { heading = "Points and segments", mostShare = 4e-4 },
  corner = { heading = "Corner on corner", mostShare = 4e-4 },
  rest = { heading = "Coming to rest", mostShare = 1e-5 },
  curves = { heading = "Bounces off curves", mostShare = 2e-6 },
}
