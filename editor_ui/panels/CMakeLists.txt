muster_editor_library(panels PUBLIC muster_tools PRIVATE Qt6::Svg)
muster_editor_resources(panels icons)
