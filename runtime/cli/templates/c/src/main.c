// Fly with WASD, the arrow keys or a gamepad, and collect the coins.
// Change something while `caffeine dev` runs, and save: the game goes on with the new code.

#include <caffeine.h>

static const float SPEED = 420.0f;
// From the middle of the screen to the corner of the playing field.
static const CafVec2 FIELD = {600.0f, 320.0f};

CAF_COMPONENT(Coin, (uint32_t, value, 1));
CAF_RESOURCE(Score, (uint32_t, points));

CAF_QUERY(Pilots, CAF_WRITE(CafPosition2D, position), CAF_WRITE(CafRotation2D, rotation), CAF_WITH(CafPlayer));
CAF_QUERY(Ships, CAF_READ(CafPosition2D, position), CAF_WITH(CafPlayer));
CAF_QUERY(Coins, CAF_ENTITY(entity), CAF_READ(CafPosition2D, position), CAF_READ(Coin, coin));

static void drop_coin(void) {
    CafVec2 place;
    place.x = caf_random_range(-1, 1) * FIELD.x;
    place.y = caf_random_range(-1, 1) * FIELD.y;
    caf_spawn(caf_make(Coin), caf_position_2d(place), caf_sprite_load("art/coin.png"));
}

static void start(void) {
    for (int coin = 0; coin < 10; coin++) drop_coin();
}

static void fly(void) {
    CafVec2 direction = caf_input_movement();
    float dt = caf_time().dt;
    CAF_EACH(Pilots, it) {
        it.position->x = caf_clamp(it.position->x + direction.x * SPEED * dt, -FIELD.x, FIELD.x);
        it.position->y = caf_clamp(it.position->y + direction.y * SPEED * dt, -FIELD.y, FIELD.y);
        if (direction.x != 0 || direction.y != 0) *it.rotation = caf_rotation_2d_towards(direction);
    }
}

static void collect(void) {
    const Ships *ship = caf_first(Ships);
    if (!ship) return;
    CAF_EACH(Coins, it) {
        if (caf_vec2_distance(caf_xy(*it.position), caf_xy(*ship->position)) < 36) {
            Score *score = caf_edit_resource(Score);
            score->points += it.coin->value;
            caf_info("score: %u", score->points);
            caf_camera_shake(caf_vec2(5, 5), 0.15f);
            caf_despawn(*it.entity);
            drop_coin();
        }
    }
}

void caf_setup(void) {
    caf_on_start(start);
    caf_system(fly, CAF_USES(Pilots));
    caf_system(collect, CAF_USES(Ships, Coins));
}
