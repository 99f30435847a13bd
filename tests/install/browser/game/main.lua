-- A game for stock love.js, which cannot load carom. It prints the error, and plays on.
print(select(2, pcall(require, "carom")))

local frames = 0
function love.update()
  frames = frames + 1
  if frames == 3 then print("the game runs on") end
end
