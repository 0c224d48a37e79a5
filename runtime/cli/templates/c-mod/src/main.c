// Three moons circle the player.
// Change something while `caffeine dev` runs, and save: the game goes on with the new code.
//
// A file under `replace/{{game}}/` stands in for the game's, and one under `patch/{{game}}/` changes
// a scene, a prefab or JSON data field by field.

#include <caffeine.h>

static const int MOONS = 3;
static const float RADIUS = 60.0f;
static const float TURNS_A_SECOND = 0.5f;
// It takes the permissions in caffeine.toml, which a game may deny.
static const bool FOLLOWS_PLAYER = {{is_granted}};

CAF_COMPONENT(Moon, (float, angle));
CAF_RESOURCE(Orbit, (CafVec2, centre));

CAF_QUERY(Players, CAF_READ(CafPosition2D, position), CAF_WITH(CafPlayer));
// Moving the mod's own entities takes no permission.
CAF_QUERY(Moons, CAF_WRITE(Moon, moon), CAF_WRITE(CafPosition2D, position), CAF_WITH(CafOwn));

static void add_moons(void) {
    for (int index = 0; index < MOONS; index++) {
        Moon moon = caf_make(Moon, .angle = CAF_TAU * (float)index / (float)MOONS);
        caf_spawn(moon, caf_make(CafPosition2D), caf_with(caf_sprite_load("art/moon.png"), .layer = 100));
    }
}

static void follow(void) {
    const Players *player = caf_first(Players);
    if (player) caf_edit_resource(Orbit)->centre = caf_xy(*player->position);
}

static void circle(void) {
    CafVec2 centre = caf_resource(Orbit).centre;
    float turn = CAF_TAU * TURNS_A_SECOND * caf_time().dt;
    CAF_EACH(Moons, it) {
        it.moon->angle = fmodf(it.moon->angle + turn, CAF_TAU);
        CafVec2 offset = caf_vec2_scale(caf_vec2_from_angle(it.moon->angle), RADIUS);
        *it.position = caf_position_2d(caf_vec2_add(centre, offset));
    }
}

void caf_setup(void) {
    caf_on_start(add_moons);
    if (FOLLOWS_PLAYER) caf_system(follow, CAF_USES(Players));
    caf_system(circle, CAF_USES(Moons));
}
