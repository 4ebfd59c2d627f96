# The manual. It is part of the runtime, so that an SDK has it too. The pages that need a checkout stay behind: the
# README, CONTRIBUTING.md and development.md. tests/packaging/manual_test.cpp checks that no other page needs one.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC COMPONENT runtime PATTERN development.md EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/CHANGELOG.md" TYPE DOC COMPONENT runtime)
