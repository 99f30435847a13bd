-- Draws the main scenes as an SVG: a panel a scene, each to its own scale, a bar a contestant.
local PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH = 450, 185, 185
local MARGIN, HEADER, TITLE, LINE, GAP = 20, 62, 22, 18, 18
local CAROM_COLOUR, PEER_COLOUR = "#1f6feb", "#afb8c1"

local function text(x, y, style, content)
  local escaped = content:gsub("&", "&amp;"):gsub("<", "&lt;")
  return ('<text x="%g" y="%g"%s>%s</text>'):format(x, y, style, escaped)
end

-- A scene's bars, fastest first. Scenes without a peer have none.
local function barsOf(section, runtimes)
  local bars, hasPeer = {}, false
  for _, row in ipairs(section.rows) do
    for _, runtime in ipairs(row.kind == "time" and runtimes or {}) do
      local cell, entry = row.cells[runtime], row.entry
      if cell and runtime.name ~= "joff" then
        local label = entry.host and row.label or row.label .. ", " .. runtime.title
        bars[#bars + 1] = { label = label, cell = cell, peer = entry.peer }
        hasPeer = hasPeer or entry.peer
        if entry.host then break end
      end
    end
  end
  table.sort(bars, function(a, b) return a.cell.value < b.cell.value end)
  return hasPeer and section.scene.group == "main" and bars or {}
end

local function drawPanel(parts, scene, bars, left, top)
  parts[#parts + 1] = text(left, top + 12, ' font-weight="bold"', scene.about .. ": " .. scene.unit)
  for i, bar in ipairs(bars) do
    local x, y = left + LABEL_WIDTH, top + TITLE + (i - 1) * LINE
    local width = math.max(1, BAR_WIDTH * bar.cell.value / bars[#bars].cell.value)
    parts[#parts + 1] = text(x - 8, y + 11, ' text-anchor="end"', bar.label)
    parts[#parts + 1] = ('<rect x="%g" y="%g" width="%.1f" height="14" fill="%s"/>'):format(x, y,
      width, bar.peer and PEER_COLOUR or CAROM_COLOUR)
    parts[#parts + 1] = text(math.floor(x + width) + 6, y + 11, "", bar.cell.text)
  end
  return top + TITLE + #bars * LINE + GAP
end

return function(sections, runtimes, machine)
  local parts = {
    text(MARGIN, 28, ' font-size="16" font-weight="bold"', "Median times: shorter is faster"),
    text(MARGIN, 46, ' fill="#57606a"', machine),
  }
  local panels, top, bottom = 0, HEADER, HEADER
  for _, section in ipairs(sections) do
    local bars = barsOf(section, runtimes)
    if #bars > 0 then
      if panels % 2 == 0 then top = bottom end
      local left = MARGIN + panels % 2 * PANEL_WIDTH
      bottom = math.max(bottom, drawPanel(parts, section.scene, bars, left, top))
      panels = panels + 1
    end
  end
  return ('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" fill="#1f2328" '
    .. 'font-family="Helvetica, Arial, sans-serif" font-size="12">\n'
    .. '<rect width="100%%" height="100%%" fill="#fff"/>\n%s\n</svg>\n'):format(
    2 * PANEL_WIDTH + MARGIN, bottom, table.concat(parts, "\n"))
end
