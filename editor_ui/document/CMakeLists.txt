muster_editor_library(document PUBLIC Qt6::Gui muster_analysis muster_authoring muster_timeline muster_world
                      muster_export muster_save muster_trials PRIVATE muster_agents muster_bake muster_pack muster_open)
