hoist_module(sim USES hoist_base)

# gcc would load whole boxes as vectors just after storing single edges, which stalls the step.
target_compile_options(hoist_sim PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize>)
