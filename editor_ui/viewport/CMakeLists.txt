muster_editor_library(viewport PUBLIC muster_document muster_lod Qt6::Widgets PRIVATE Qt6::3DCore Qt6::3DRender)
muster_editor_resources(viewport shaders)
