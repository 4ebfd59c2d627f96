muster_library(math PUBLIC fmt::fmt hwy::hwy PRIVATE xxhash)
