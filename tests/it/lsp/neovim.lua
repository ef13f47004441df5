-- Edits lesson.chs as a user would, with the settings of docs/editors.md, and prints what it sees.

-- Before 0.8, Neovim had only the two halves of `start`.
vim.lsp.start = vim.lsp.start or function(config)
  vim.lsp.buf_attach_client(0, vim.lsp.start_client(config))
end

local PATIENCE = 120000

local function say(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function wait_for_faults(count)
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) == count end), "no diagnostics")
  for _, fault in ipairs(vim.diagnostic.get(0)) do
    local line = vim.fn.getline(fault.lnum + 1)
    say("fault", fault.lnum + 1, line:sub(fault.col + 1, fault.end_col))
  end
end

-- Asks about the first place where `pattern` is found.
local function ask(method, pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE)))
  return reply.result
end

local function edit()
  dofile("settings.lua")
  vim.cmd("edit lesson.chs")
  wait_for_faults(2)

  vim.cmd("silent %s/Ke3/Ke2/")
  wait_for_faults(1)

  local offers = ask("completion", [[sho\zsww]]).items
  local edit = offers[1].textEdit
  edit.range["end"].character = edit.range["end"].character + 2
  vim.lsp.util.apply_text_edits({ edit }, vim.api.nvim_get_current_buf(), "utf-16")
  wait_for_faults(0)
  say("line", vim.fn.getline(3))

  say("hover", (ask("hover", "twice").contents.value:gsub("\n", " ")))
  local target = ask("definition", "twice")
  say("definition", vim.fn.fnamemodify(vim.uri_to_fname(target.uri), ":."), target.range.start.line + 1)
  say("tokens", #ask("semanticTokens/full", "twice").data / 5)
end

local succeeded, cause = pcall(edit)
if not succeeded then say(cause) end
vim.cmd(succeeded and "qall!" or "cquit!")
