muster_editor_library(panels PUBLIC muster_tools PRIVATE muster_bake Qt6::Svg)
muster_editor_resources(panels icons)
