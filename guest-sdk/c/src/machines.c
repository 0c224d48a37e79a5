#include "internal.h"

/// A value of the machine's JSON.
typedef struct CafMachine {
    const char *key;
    /// A text, or the JSON of a number or a bool. With neither, it is a list or an object.
    const char *text, *plain;
    bool is_list;
    struct CafMachine *first, *next;
} Node;

/// The member with this key, or with none a new item. With `may_add` it is made if need be.
static Node *node_in(Node *parent, const char *key, bool may_add) {
    Node **place = &parent->first;
    while (*place && !(key && strcmp((*place)->key, key) == 0)) place = &(*place)->next;
    if (!*place && may_add) {
        *place = caf_temp(sizeof(Node));
        (*place)->key = key ? caf_format("%s", key) : NULL;
        parent->is_list = !key;
    }
    return *place;
}

static Node *member(Node *parent, const char *key) {
    return node_in(parent, TEXT(caf_string_(key)), true);
}

static Node *new_item(Node *parent, const char *list) {
    return node_in(member(parent, list), NULL, true);
}

static void set_text(Node *parent, const char *key, const char *text) {
    if (text) node_in(parent, key, true)->text = caf_format("%s", text);
}

/// An option that is not given is NaN.
static void set_number(Node *parent, const char *key, double number) {
    if (!isnan(number)) node_in(parent, key, true)->plain = caf_format("%.17g", number);
}

static Node *part_of(CafMachine *machine, const char *group, const char *name) {
    Node *part = node_in(member(machine, group), TEXT(caf_string_(name)), false);
    if (!part) caf_misuse_("`%s` is not among the machine's %s; add it first", name, group);
    return part;
}

CafMachine *caf_machine_new(void) {
    return caf_temp(sizeof(Node));
}

void caf_machine_number(CafMachine *machine, const char *name, float initial) {
    set_number(member(machine, "parameters"), TEXT(caf_string_(name)), initial);
}

void caf_machine_flag(CafMachine *machine, const char *name, bool initial) {
    caf_machine_number(machine, name, initial);
}

void caf_machine_trigger(CafMachine *machine, const char *name) {
    member(member(machine, "parameters"), name)->text = "trigger";
}

void caf_machine_fade(CafMachine *machine, float seconds) {
    set_number(machine, "fade", seconds);
}

void caf_machine_state_(CafMachine *machine, const char *name, CafStateOptions options) {
    Node *state = member(member(machine, "states"), name);
    const CafType_ *playback = CAF_TYPE_(CafPlayback);
    if (!node_in(machine, "start", false)) set_text(machine, "start", name);
    set_text(state, "clip", options.clip);
    set_text(state, "blend", options.blend);
    set_text(state, "playback", options.playback ? playback->parts[options.playback % playback->count].name : NULL);
    set_number(state, "speed", options.speed);
    set_text(state, "speed_by", options.speed_by);
}

void caf_machine_transition_(CafMachine *machine, const char *from, const char *to, CafTransitionOptions options) {
    Node *transition = from ? new_item(part_of(machine, "states", from), "transitions") : new_item(machine, "any");
    set_text(transition, "to", to);
    set_text(transition, "when", options.when);
    set_number(transition, "exit_time", options.exit_time);
    set_number(transition, "fade", options.fade);
    if (options.restart) member(transition, "restart")->plain = "true";
}

void caf_machine_event(CafMachine *machine, const char *state, uint32_t frame, const char *name) {
    Node *event = new_item(part_of(machine, "states", state), "events");
    set_number(event, "frame", frame);
    set_text(event, "name", name);
}

void caf_machine_event_at(CafMachine *machine, const char *state, double share, const char *name) {
    Node *event = new_item(part_of(machine, "states", state), "events");
    set_number(event, "at", share);
    set_text(event, "name", name);
}

void caf_machine_blend(CafMachine *machine, const char *name, const char *x, const char *y) {
    Node *blend = member(member(machine, "blends"), name);
    set_text(y ? member(blend, "by") : blend, y ? NULL : "by", x);
    set_text(member(blend, "by"), NULL, y);
}

void caf_machine_point_(CafMachine *machine, const char *blend, CafPointOptions options) {
    Node *owner = part_of(machine, "blends", blend), *point = new_item(owner, "points");
    bool is_plane = member(owner, "by")->is_list;
    set_number(is_plane ? member(point, "at") : point, is_plane ? NULL : "at", options.x);
    if (is_plane) set_number(member(point, "at"), NULL, options.y);
    set_text(point, "clip", options.clip);
    set_text(point, "blend", options.blend);
    set_number(point, "speed", options.speed);
    set_number(point, "offset", options.offset);
    if (options.out_of_sync) member(point, "sync")->plain = "false";
}

static void put_node(Buffer *json, const Node *node) {
    if (node->key) {
        caf_put_json_text_(json, node->key, strlen(node->key));
        caf_put_(json, ":", 1);
    }
    if (node->text) {
        caf_put_json_text_(json, node->text, strlen(node->text));
    } else if (node->plain) {
        caf_put_(json, node->plain, strlen(node->plain));
    } else {
        caf_put_(json, node->is_list ? "[" : "{", 1);
        for (const Node *child = node->first; child; child = child->next) {
            put_node(json, child);
            if (child->next) caf_put_(json, ",", 1);
        }
        caf_put_(json, node->is_list ? "]" : "}", 1);
    }
}

CafAsset caf_machine_define(const CafMachine *machine, const char *name) {
    Buffer json = {};
    put_node(&json, machine);
    CafAsset asset = caf_animation_define(name, (const char *)json.bytes);
    free(json.bytes);
    if (!asset) caf_misuse_("%s", caf_error_);
    return asset;
}

CafAsset caf_animation_define(const char *name, const char *json) {
    uint64_t asset;
    return TRY(animation_define_machine, STRING(name), STRING(json), &asset) ? (CafAsset)asset : CAF_NO_ASSET;
}
