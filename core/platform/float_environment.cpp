#include "core/platform/float_environment.h"

#ifdef __MINGW64__
#include <xmmintrin.h>
#endif

namespace muster {
namespace {

/// MinGW's `fesetenv` leaves SSE's settings as they are. Returns the earlier ones.
unsigned exchangeSseSettings([[maybe_unused]] unsigned settings) {
#ifdef __MINGW64__
    const unsigned before = _mm_getcsr();
    _mm_setcsr(settings);
    return before;
#else
    return 0;
#endif
}

/// Every exception is masked, and results round to nearest.
constexpr unsigned defaultSseSettings = 0x1F80;

} // namespace

DefaultFloatEnvironment::DefaultFloatEnvironment() : sseBefore_(exchangeSseSettings(defaultSseSettings)) {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
}

DefaultFloatEnvironment::~DefaultFloatEnvironment() {
    std::fesetenv(&before_);
    exchangeSseSettings(sseBefore_);
}

} // namespace muster
