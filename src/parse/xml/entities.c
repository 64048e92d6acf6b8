#include "parse/xml/entities.h"

#include "model/limits.h"
#include "parse/xml/standard_entities.h"

// Beyond one value's worth, all expansions together may be this many times the text read so far.
enum { MOST_AMPLIFICATION = 10 };

#define PAST_EXPANSION_LIMIT "entities expand to more than the limit of 16 MiB"

static const XmlEntity UNKNOWN_ENTITY = {.text = SLICE_INIT("_"), .unknown = true};

static XmlEntity *add(XmlEntities *entities, Slice name, Slice text) {
    XmlEntity *entity = ARENA_NEW(&entities->arena, XmlEntity, 1);
    entity->text = arena_copy(&entities->arena, text);
    table_slot(&entities->by_name, arena_copy(&entities->arena, name))->value = entity;
    return entity;
}

void xml_entities_declare(XmlEntities *entities, Slice name, Slice text) {
    if (table_get(&entities->by_name, name)) {
        return; // the first declaration holds
    }
    bool unknown = !text.data || slice_find_byte(text, '<') != NOT_FOUND;
    XmlEntity *entity = add(entities, name, text.data ? text : UNKNOWN_ENTITY.text);
    entity->declared = true;
    entity->unknown = unknown;
    entity->state = ENTITY_UNEXPANDED;
}

static int32_t numbered_character(Slice digits) {
    int32_t base = slice_skip(&digits, "x") ? 16 : 10;
    int32_t character = 0;
    for (size_t i = 0; i < digits.size && character <= 0x10FFFF; i++) {
        character = character * base + hex_value(digits.data[i]);
        if (character < 0) {
            break;
        }
    }
    return character > 0 && character <= 0x10FFFF ? character : 0xFFFD;
}

// The character that needs no declaration to have this name, or 0.
static int32_t built_in_character(Slice name) {
    static const struct {
        const char *name;
        char character;
    } PREDEFINED[] = {{"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
    if (slice_skip(&name, "#")) {
        return numbered_character(name);
    }
    for (size_t i = 0; i < COUNT(PREDEFINED); i++) {
        if (slice_is(name, PREDEFINED[i].name)) {
            return PREDEFINED[i].character;
        }
    }
    return 0;
}

static Slice take_name(Slice *source) {
    return slice_from(slice_split(source, ';'), 1);
}

XmlEntity xml_take_reference(const XmlEntities *entities, Slice *source,
                             char room[static UTF8_LONGEST + 1]) {
    Slice name = take_name(source);
    int32_t character = built_in_character(name);
    if (character) {
        size_t size = utf8_write(character, room);
        room[size] = '\0';
        return (XmlEntity){.text = {room, size}};
    }
    const XmlEntity *entity = table_get(&entities->by_name, name);
    return entity ? *entity : UNKNOWN_ENTITY;
}

static int compare_name(const void *name, const void *entity) {
    return slice_compare(*(const Slice *)name, slice_of(((const StandardEntity *)entity)->name));
}

static XmlEntity *add_standard(XmlEntities *entities, Slice name) {
    const StandardEntity *standard =
        bsearch(&name, STANDARD_ENTITIES, STANDARD_ENTITY_COUNT, sizeof *standard, compare_name);
    return standard ? add(entities, name, slice_of(standard->text)) : NULL;
}

static const XmlEntity *use(XmlEntities *entities, Slice name, size_t depth);

static void expand(XmlEntities *entities, XmlEntity *entity, size_t depth) {
    entity->state = ENTITY_EXPANDING;
    Buffer text = {0};
    for (Slice rest = entity->text; rest.size > 0 && !entities->refusal;) {
        size_t plain = slice_find_byte(rest, '&');
        buffer_add(&text, slice_head(rest, plain));
        rest = slice_from(rest, plain);
        if (rest.size == 0) {
            break;
        }
        Slice name = take_name(&rest);
        int32_t character = built_in_character(name);
        const XmlEntity *inner = character ? NULL : use(entities, name, depth + 1);
        if (character) {
            utf8_append(&text, character);
        } else if (inner) {
            buffer_add(&text, inner->text);
        }
        entity->unknown |= inner ? inner->unknown : !character;
    }
    entity->text = arena_copy(&entities->arena, buffer_slice(&text));
    entity->state = ENTITY_EXPANDED;
    buffer_free(&text);
}

static const XmlEntity *use(XmlEntities *entities, Slice name, size_t depth) {
    XmlEntity *entity = table_get(&entities->by_name, name);
    if (!entity) {
        if (!entities->has_unread_declarations) {
            return NULL;
        }
        entity = add_standard(entities, name);
        return entity ? entity : &UNKNOWN_ENTITY;
    }
    if (entity->state == ENTITY_EXPANDING || depth >= MOST_NESTING) {
        entities->refusal = "entities nest deeper than the limit of 256 levels, or in a circle";
    } else if (entity->state == ENTITY_UNEXPANDED) {
        expand(entities, entity, depth);
    }
    entities->bytes_made += entity->text.size;
    if (entities->bytes_made > MOST_VALUE_BYTES + MOST_AMPLIFICATION * entities->bytes_read) {
        entities->refusal = PAST_EXPANSION_LIMIT;
    }
    return entities->refusal ? &UNKNOWN_ENTITY : entity;
}

const XmlEntity *xml_entities_use(XmlEntities *entities, Slice name) {
    return use(entities, name, 0);
}

void xml_entities_free(XmlEntities *entities) {
    table_free(&entities->by_name);
    arena_free(&entities->arena);
}
