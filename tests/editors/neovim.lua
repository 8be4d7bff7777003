-- Edits the vale as a user would, through Neovim's own client, and prints what it saw as JSON.
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 5), "waited in vain for " .. what)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function edit()
  vim.cmd("edit problem.pddl")
  vim.cmd("%s/ada mill/ada mlil/")
  wait_for("an error", function() return #errors() > 0 end)
  local found = errors()[1]
  seen.underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  vim.cmd("%s/mlil/mill/")
  wait_for("the error to go", function() return #errors() == 0 end)

  vim.fn.search("at ada \\zsmill")
  local parameters = vim.lsp.util.make_position_params(0, "utf-16")
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/completion", parameters, 60000))
  seen.offered = vim.tbl_map(function(item) return item.label end, reply.result.items)

  vim.lsp.buf.rename("barn")
  wait_for("the new name", function() return vim.fn.getline("."):find("at ada barn") ~= nil end)
  vim.cmd("silent wall")

  vim.fn.search("(\\zsalive")
  vim.lsp.buf.definition()
  wait_for("the jump", function() return vim.fn.expand("%:t") == "domain.pddl" end)
  seen.definition = vim.fn.getline("."):sub(vim.fn.col("."))
end

local is_done, fault = pcall(edit)
io.stdout:write(vim.json.encode(is_done and seen or { fault = fault }))
vim.cmd("qall!")
