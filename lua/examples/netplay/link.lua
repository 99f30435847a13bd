-- A simulated network. Each message takes its own time, so they arrive late and out of order.
local SHORTEST_DELAY, LONGEST_DELAY = 2, 9

---@alias netplay.Machine { tick: fun(self: any, messages: string): string, string? }

---Runs two peers to the end of their match. The first lets a spectator in on the way.
---@param host netplay.Peer
---@param guest netplay.Machine
---@param joinAt integer the host's frame
---@param join fun(welcome: string): netplay.Machine makes the spectator
---@return string[] reports of all three
return function(host, guest, joinAt, join)
  local machines, arriving, reports, now = { host, guest }, { {}, {}, {} }, {}, 0
  local function send(to, message)
    local inbox, due = arriving[to], now + math.random(SHORTEST_DELAY, LONGEST_DELAY)
    inbox[due] = (inbox[due] or "") .. " " .. message
  end
  while not (reports[1] and reports[2] and reports[3]) do
    now = now + 1
    for i, machine in ipairs(machines) do
      local message
      message, reports[i] = machine:tick(arriving[i][now] or "")
      if i <= 2 then send(3 - i, message) end
    end
    if host.frame >= joinAt then
      machines[3] = machines[3] or join(host:welcome())
      send(3, host:relay())
    end
  end
  return reports
end
