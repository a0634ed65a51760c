-- Uses the server as a person would, and prints what Neovim made of the answers as JSON.

local PATIENCE_MS = 90000
local seen = {}

-- Neovim holds back the changes of other buffers for a moment, which a person would not outrun.
vim.lsp.config("ctxgraph", { flags = { debounce_text_changes = 0 }, on_exit = function(code) seen.exit = code end })

local function wait(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 20), "no " .. what)
end

local function go_to(file, text)
  vim.cmd("hide edit " .. file)
  wait("server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text) > 0, text)
end

local function definition()
  local from = vim.fn.bufnr()
  vim.lsp.buf.definition()
  wait("jump", function() return vim.fn.bufnr() ~= from end)
  return vim.fn.expand("%:.") .. " " .. vim.fn.expand("<cword>")
end

local function references()
  local items
  vim.lsp.buf.references({ includeDeclaration = false }, { on_list = function(list) items = list.items end })
  wait("references", function() return items ~= nil end)
  return vim.tbl_map(function(item)
    return vim.fn.fnamemodify(item.filename, ":.") .. " " .. item.text:sub(item.col, item.end_col - 1)
  end, items)
end

go_to("stock/api/server.go", "Grant(wanted")
seen.definition = definition()
seen.references = references()

go_to("stock/api/server.go", "var paid")
vim.cmd.normal('Os.Lessor.Grant("größe 😀"); ')
vim.cmd.normal('I_ = "é😀"; ')
go_to("stock/lease/lessor.go", "Grant(sku")
seen.unsaved = references()

vim.lsp.buf.incoming_calls()
wait("callers", function() return #vim.fn.getqflist() > 0 end)
vim.cmd.cclose()
seen.callers = vim.tbl_filter(
  function(name) return name:find("^Server") end,
  vim.tbl_map(function(item) return item.text end, vim.fn.getqflist())
)

go_to("orders/orders/stock.py", 'grant"')
seen.handler = definition()

local client = vim.lsp.get_clients()[1]
local lenses = client:request_sync("textDocument/codeLens", { textDocument = vim.lsp.util.make_text_document_params() }, PATIENCE_MS)
seen.lenses = vim.tbl_map(function(lens) return lens.command.title end, lenses.result)

client:stop()
wait("exit", function() return seen.exit ~= nil end)
io.stdout:write(vim.json.encode(seen))
