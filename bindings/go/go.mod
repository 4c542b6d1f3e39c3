module verglas.invalid/verglas

go 1.24
