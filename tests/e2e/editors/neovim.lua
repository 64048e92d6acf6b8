-- Waits for a finding, hovers on it, takes the first action and saves. See test_editors.py.
local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "no " .. what)
end

local function text_under(found)
  return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
end

local function floating_text()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= "" then
      local buffer = vim.api.nvim_win_get_buf(window)
      return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
    end
  end
end

-- The cursor is on a key that has just been mended.
local function follow_citation(report)
  vim.cmd("silent only")
  vim.lsp.buf.hover()
  await("entry", function() return (floating_text() or ""):find("@misc") end)
  report.entry = floating_text()
  vim.lsp.buf.definition()
  await("jump", function() return vim.bo.filetype == "bib" end)
  report.definition = { vim.fn.expand("%:t"), vim.fn.line("."), vim.fn.col(".") }
end

local function try()
  await("finding", function() return #vim.diagnostic.get(0) > 0 end)
  local shown = vim.diagnostic.get(0)
  local report = { marked = vim.tbl_map(text_under, shown) }
  vim.api.nvim_win_set_cursor(0, { shown[1].lnum + 1, shown[1].col })

  vim.lsp.buf.hover()
  await("hover", floating_text)
  report.hover = floating_text()

  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  await("fix", function() return #vim.diagnostic.get(0) < #shown end)
  report.left = #vim.diagnostic.get(0)
  vim.cmd("write")
  if vim.bo.filetype ~= "bib" then
    follow_citation(report)
  end
  vim.fn.writefile({ vim.fn.json_encode(report) }, "report.json")
end

vim.schedule(function()
  local succeeded, reason = pcall(try)
  io.stderr:write(reason or "")
  vim.cmd(succeeded and "qall!" or "cquit")
end)
