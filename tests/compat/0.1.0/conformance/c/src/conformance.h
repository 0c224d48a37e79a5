#pragma once

#include <caffeine.h>

// Notes lie in the persistent store, which outlasts scenes and loaded games, and end up as entities.
//
// Each letter of `kinds` stands for one of the values: b for a bool, i for an int, u for a uint64_t, s for a string, f
// for a float, and 2 and 3 for vectors. A float is rounded to hundredths, and written as a whole number of them.
void note(const char *name, const char *kinds, ...);
const char *joined(CafStrings strings);
void spawn_notes(void);

void add_tour(void);

void add_world(void);
void try_entities(void);
void try_hierarchy(void);
void try_events(void);
void try_physics(void);
void try_tiles(void);
void try_dice(void);

void try_assets(void);
void try_sounds(void);
void try_widgets(void);
void try_controls(void);
void try_sheet(void);
void try_models(void);
void try_drawing(void);
void try_later(void);
void try_mods(void);
