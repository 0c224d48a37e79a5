--!strict
--!native

-- Each system is here on numbers and on Luau's own vectors. The benchmark takes the quicker.

local SWIRL = 0.9
local AGILITY = 900
local EASING = 160

local function move_numbers(positions: buffer, velocities: buffer, _: buffer, count: number, dt: number)
	for at = 0, count * 8 - 8, 8 do
		buffer.writef32(positions, at, buffer.readf32(positions, at) + buffer.readf32(velocities, at) * dt)
		buffer.writef32(positions, at + 4, buffer.readf32(positions, at + 4) + buffer.readf32(velocities, at + 4) * dt)
	end
end

local function read(column: buffer, at: number): vector
	return vector.create(buffer.readf32(column, at), buffer.readf32(column, at + 4), 0)
end

local function write(column: buffer, at: number, value: vector)
	buffer.writef32(column, at, value.x)
	buffer.writef32(column, at + 4, value.y)
end

local function move_vectors(positions: buffer, velocities: buffer, _: buffer, count: number, dt: number)
	for at = 0, count * 8 - 8, 8 do
		write(positions, at, read(positions, at) + read(velocities, at) * dt)
	end
end

local function steer_numbers(positions: buffer, velocities: buffer, sparks: buffer, count: number, dt: number)
	local most = AGILITY * dt
	for at = 0, count * 8 - 8, 8 do
		local x, y = -buffer.readf32(positions, at), -buffer.readf32(positions, at + 4)
		local distance = math.sqrt(x * x + y * y)
		if distance < 1 then
			continue
		end
		local urge = math.clamp((distance - buffer.readf32(sparks, at + 4)) * (1 / EASING), -1, 1)
		local swirl, factor = SWIRL * (1 - 0.7 * math.abs(urge)), buffer.readf32(sparks, at) / distance
		local wanted_x, wanted_y = (x * urge - y * swirl) * factor, (y * urge + x * swirl) * factor

		local old_x, old_y = buffer.readf32(velocities, at), buffer.readf32(velocities, at + 4)
		local change_x, change_y = wanted_x - old_x, wanted_y - old_y
		local needed = math.sqrt(change_x * change_x + change_y * change_y)
		if needed > most then
			local share = most / needed
			wanted_x, wanted_y = old_x + change_x * share, old_y + change_y * share
		end
		buffer.writef32(velocities, at, wanted_x)
		buffer.writef32(velocities, at + 4, wanted_y)
	end
end

local function steer_vectors(positions: buffer, velocities: buffer, sparks: buffer, count: number, dt: number)
	local most = AGILITY * dt
	for at = 0, count * 8 - 8, 8 do
		local offset = -read(positions, at)
		local distance = vector.magnitude(offset)
		if distance < 1 then
			continue
		end
		local urge = math.clamp((distance - buffer.readf32(sparks, at + 4)) * (1 / EASING), -1, 1)
		local around = vector.create(-offset.y, offset.x, 0) * (SWIRL * (1 - 0.7 * math.abs(urge)))
		local wanted = (offset * urge + around) * (buffer.readf32(sparks, at) / distance)

		local old = read(velocities, at)
		local change = wanted - old
		local needed = vector.magnitude(change)
		write(velocities, at, if needed > most then old + change * (most / needed) else wanted)
	end
end

return {
	["move-numbers"] = move_numbers,
	["move-vectors"] = move_vectors,
	["steer-numbers"] = steer_numbers,
	["steer-vectors"] = steer_vectors,
}
