muster_library(math PUBLIC muster_base hwy::hwy PRIVATE imported::xxhash)

# The instruction sets that lanes are compiled for: always the one-lane set, which the probe uses, and none that
# adds only compile time or whose registers have no fixed size. Sanitizers slow the compiler most here, so they
# get one set of wide lanes.
set(left_out "HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128")
if(MUSTER_SANITIZE)
    string(APPEND left_out "|HWY_SSE4|HWY_AVX3")
endif()
target_compile_definitions(muster_math PUBLIC HWY_BROKEN_EMU128=1 HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(${left_out})")

# Highway asks for this with a pragma, which GCC does not apply to implicit constructors. No such instruction is used.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    target_compile_options(muster_math PUBLIC -march=armv8-a+crypto)
endif()
