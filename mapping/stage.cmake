# This stage is mostly string handling: more optimisation lengthens its build and gains little.
target_compile_options(mapping PRIVATE $<$<CONFIG:Release>:-O1>)
