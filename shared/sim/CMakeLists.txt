hoist_module(sim USES hoist_base)

# gcc would load whole boxes as vectors just after storing single edges, which stalls the step.
target_compile_options(hoist_sim PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize>)

# A step must fit a small stack, such as WebAssembly's. Its large buffers belong in scratch.h.
target_compile_options(hoist_sim PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wframe-larger-than=4096>)
