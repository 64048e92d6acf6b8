#include "verify/online/registries.h"

Registries *registries_open(Observer observer) {
    Registries *registries = allocate_zeroed(1, sizeof *registries);
    registries->client = web_open(observer);
    if (!web_error(registries->client)) {
        registries->cache = cache_open(web_base(registries->client));
    }
    return registries;
}

const char *registries_error(const Registries *registries) {
    return registries->cache ? cache_failure(registries->cache) : web_error(registries->client);
}

const char *registries_failure(const Registries *registries, ServiceId service) {
    if (!registries->was_missed[service]) {
        return NULL;
    }
    const char *failure = registries_error(registries);
    failure = failure ? failure : web_failure(registries->client, service);
    return failure ? failure : "its reply left out what was asked";
}

void registries_close(Registries *registries) {
    if (registries->cache) {
        cache_close(registries->cache);
    }
    web_close(registries->client);
    free(registries);
}

static Buffer key_of(ServiceId service, Slice question) {
    Buffer key = {0};
    buffer_format(&key, "%s ", SERVICES[service].name);
    buffer_add(&key, question);
    return key;
}

bool answer_get(Registries *registries, ServiceId service, Slice question, Arena *arena,
                Slice *answer) {
    Buffer key = key_of(service, question);
    bool is_found = cache_get(registries->cache, buffer_slice(&key), arena, answer);
    buffer_free(&key);
    return is_found;
}

void answer_put(Registries *registries, ServiceId service, Slice question, Slice answer,
                Life life) {
    Buffer key = key_of(service, question);
    cache_put(registries->cache, buffer_slice(&key), answer, life);
    buffer_free(&key);
}

bool answer_get_entries(Registries *registries, ServiceId service, Slice question, Arena *arena,
                        Entries *entries) {
    Slice answer;
    return answer_get(registries, service, question, arena, &answer) &&
           entries_unpack(answer, SERVICES[service].name, arena, entries);
}

void answer_missed(Registries *registries, ServiceId service, Inquiry *inquiry) {
    registries->was_missed[service] = true;
    inquiry->is_incomplete = true;
    inquiry->why_unchecked = SERVICES[service].silence;
}
