module checker

go 1.18
