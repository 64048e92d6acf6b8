" Runs :make, and reports where that leads. See test_editors.py.
silent make
let s:types = map(getqflist(), 'v:val.type')
call writefile([json_encode({'rest': getline('.')[col('.') - 1:], 'types': s:types})], 'report.json')
qall!
