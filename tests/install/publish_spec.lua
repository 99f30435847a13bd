-- `make publish`, with a stand-in for GitHub's command that prints what it is asked.
local shell = require("support.shell")

describe("make publish", function()
  local VERSION = shell.read("src/binding/version.h"):match('"(.-)"')
  local folder, zip, rock

  before_each(function()
    folder = shell.run(".", "mktemp -d"):gsub("\n$", "")
    zip = ("%s/pack/carom-%s-love.zip"):format(folder, VERSION)
    rock = ("%s/pack/carom-%s-1.src.rock"):format(folder, VERSION)
    shell.write(zip, "")
    shell.write(rock, "")
    shell.write(folder .. "/gh", '#!/bin/sh\necho "$@"\ntest "$2" != view -o "$EXISTS" = yes\n')
    shell.run(folder, "chmod +x gh")
  end)

  after_each(function() shell.removeFolder(folder) end)

  local function publish(tag, exists)
    local command = 'EXISTS=%s PATH="%s:$PATH" make -s publish BUILD=%s TAG=%s'
    return command:format(exists or "no", folder, folder, tag)
  end

  it("attaches the zip and the rock, to a release that it makes only if there is none", function()
    local upload = ("release upload v%s --clobber %s %s\n"):format(VERSION, zip, rock)
    assert.equal(upload, shell.run(".", publish("v" .. VERSION, "yes")))
    local first, second = shell.run(".", publish("v" .. VERSION)):match("(.-\n)(.*)")
    assert.matches("release create v" .. VERSION .. " --verify-tag", first, 1, true)
    assert.equal(upload, second)
  end)

  it("attaches the files that the manual names", function()
    for _, page in ipairs({ "README.md", "docs/shipping.md" }) do
      for _, file in ipairs({ zip, rock }) do
        assert.matches(file:match("[^/]+$"), shell.read(page), 1, true)
      end
    end
  end)

  it("refuses a tag that is not the version, and a release that is not packed", function()
    assert.matches("^TAG must be v" .. VERSION, shell.refused(".", publish("v99.0.0")))
    os.remove(zip)
    assert.matches("^Run make pack first", shell.refused(".", publish("v" .. VERSION)))
  end)
end)
