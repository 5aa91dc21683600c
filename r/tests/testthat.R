library(testthat)
library(cohortmix)

test_check("cohortmix")
