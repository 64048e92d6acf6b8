#include "engine/target.h"

#include "base/path.h"

bool is_excluded(Project *project, const char *absolute) {
    const Config *config = project_config(project, path_folder(&project->arena, absolute));
    if (!config) {
        return false;
    }
    Numbers matches = config_matches(config, &config->exclude, absolute, &project->arena);
    bool excluded = matches.count > 0;
    LIST_FREE(&matches);
    return excluded;
}

Target target_new(Project *project, const char *path, const char *file, Trust trust,
                  const Purpose *purpose) {
    const char *absolute = path_absolute(&project->arena, path);
    const MemoryFile *given = memory_files_find(project->choices->memory_files, absolute);
    return (Target){.path = path,
                    .file = file,
                    .absolute = absolute,
                    .bytes = given ? given->bytes : (Slice){0},
                    .is_text = given && given->is_unsaved,
                    .trust = trust,
                    .profile = project_profile_for(project, absolute, purpose),
                    .excluded = is_excluded(project, absolute)};
}
