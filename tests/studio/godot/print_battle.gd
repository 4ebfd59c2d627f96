# Loads the export as its guide says, puts each agent in a node, and prints what Godot makes of it.
extends SceneTree

func _init():
	var file = File.new()
	file.open("res://muster/muster_battle.json", File.READ)
	var battle = load("res://muster/muster_battle.gd").new(parse_json(file.get_as_text()))
	for agent in battle.agents + battle.spawned:
		var node = Spatial.new()
		node.translation = agent.position
		node.rotation_degrees.y = agent.yaw
		var at = node.transform.origin
		var ahead = -node.transform.basis.z
		print("agent %.2f %.2f %.2f faces %.2f %.2f" % [at.x, at.y, at.z, ahead.x, ahead.z])
		node.free()
	print("seed ", battle.sim.seed_)
	print("name ", battle.archetypes[1].name)
	print("speed ", battle.archetypes[0].move.speed)
	print("goal ", battle.orders[0].goal)
	print("corner ", battle.obstacles[0].polygon[0])
	quit()
