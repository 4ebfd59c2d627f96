// TinyGLTF is one header, which some one source must compile.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
