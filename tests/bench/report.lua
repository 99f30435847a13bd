-- The judged scenes as text for a terminal, and as Markdown.
local report = {}

local LABEL_WIDTH, CELL_WIDTH = 46, 24

local function cellText(cell)
  if not cell then return "" end
  if not cell.target then return cell.text end
  return ("%s (%s %s)"):format(cell.text, cell.target, cell.met and "met" or "MISSED")
end

local function labelOf(row)
  return row.setting and ("%s (%s)"):format(row.label, row.setting) or row.label
end

local function cellTexts(row, runtimes)
  local texts = {}
  for i, runtime in ipairs(runtimes) do texts[i] = cellText(row.cells[runtime]) end
  return texts
end

local function titlesOf(runtimes)
  local titles = {}
  for i, runtime in ipairs(runtimes) do titles[i] = runtime.title end
  return titles
end

local function textLine(label, texts)
  local function pad(text, width) return text .. (" "):rep(math.max(1, width - utf8.len(text))) end
  local line = "  " .. pad(label, LABEL_WIDTH)
  for _, text in ipairs(texts) do line = line .. pad(text, CELL_WIDTH) end
  return (line:gsub(" +$", ""))
end

function report.section(section, runtimes)
  local scene = section.scene
  local lines = { scene.name .. ": " .. scene.about, textLine(scene.unit, titlesOf(runtimes)) }
  for _, row in ipairs(section.rows) do
    lines[#lines + 1] = textLine(labelOf(row), cellTexts(row, runtimes))
  end
  for _, abort in ipairs(section.aborts) do lines[#lines + 1] = "  aborted at " .. abort end
  for _, fault in ipairs(section.faults) do lines[#lines + 1] = "  FAULT: " .. fault end
  return table.concat(lines, "\n") .. "\n"
end

local function eachRow(sections, visit)
  for _, section in ipairs(sections) do
    for _, row in ipairs(section.rows) do visit(section.scene, row) end
  end
end

-- Counts the targets that are met, and lists the others.
function report.summary(sections, runtimes)
  local lines, total = {}, 0
  eachRow(sections, function(scene, row)
    for _, runtime in ipairs(runtimes) do
      local cell = row.cells[runtime] or {}
      if cell.target then total = total + 1 end
      if cell.met == false then
        lines[#lines + 1] = ("  %s, %s, %s: %s, not %s"):format(scene.name, row.label,
          runtime.title, cell.text, cell.target)
      end
    end
  end)
  table.insert(lines, 1, ("%d of %d targets met."):format(total - #lines, total))
  return table.concat(lines, "\n")
end

local function markdownTable(headings, runtimes, lines)
  local head = "| " .. headings .. " | " .. table.concat(titlesOf(runtimes), " | ") .. " |\n"
  return head .. "|---|---|" .. ("--:|"):rep(#runtimes) .. "\n" .. table.concat(lines)
end

-- Folds the rows that every scene has into one of each, with the worst cells.
local function worstHealth(sections)
  local rows = {}
  eachRow(sections, function(_, row)
    if row.kind ~= "health" then return end
    if not rows[row.label] then
      rows[row.label] = { label = row.label, cells = {} }
      rows[#rows + 1] = rows[row.label]
    end
    local worst = rows[row.label].cells
    for runtime, cell in pairs(row.cells) do
      if not worst[runtime] or cell.value > worst[runtime].value then worst[runtime] = cell end
    end
  end)
  return rows
end

-- A table of times and one of targets, for each group of scenes.
function report.markdown(sections, runtimes, machine)
  local tables = {}
  local function addLine(key, headings, subject, row)
    if not tables[key] then
      tables[key] = { headings = headings }
      tables[#tables + 1] = tables[key]
    end
    local lines = tables[key]
    lines[#lines + 1] = ("| %s | %s | %s |\n"):format(subject == lines.subject and "" or subject,
      labelOf(row), table.concat(cellTexts(row, runtimes), " | "):gsub("MISSED", "**missed**"))
    lines.subject = subject
  end
  eachRow(sections, function(scene, row)
    if row.kind == "target" then
      addLine(scene.group .. " targets", "Scene | Measure (target)", "`" .. scene.name .. "`", row)
    elseif row.kind == "setup" or row.kind == "time" and not row.entry.baseline then
      local subject = ("`%s`: %s; %s"):format(scene.name, scene.about, scene.unit)
      addLine(scene.group .. " times", "Scene | Median time of", subject, row)
    end
  end)
  for _, row in ipairs(worstHealth(sections)) do
    addLine("health", "Scene | Measure (target)", "the worst of all", row)
  end
  local parts = { machine .. "\n" }
  for i, lines in ipairs(tables) do
    parts[i + 1] = markdownTable(lines.headings, runtimes, lines)
  end
  return table.concat(parts, "\n")
end

return report
