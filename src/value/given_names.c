#include "value/given_names.h"

#include "value/word.h"

static const char GIVEN_NAMES[] =
    "Aaron Adam Adrian Ahmed Alan Albert Alberto Alejandro Alessandro Alex Alexander Alexandra "
    "Alexandre Alice Amanda Amy Ana Andrea Andreas Andrew Angela Ann Anna Anne Anthony Antonio "
    "Arthur Ashish Barbara Ben Benjamin Bernhard Bill Bjarne Bob Brian Bruce Bruno Carl Carlo "
    "Carlos Carol Caroline Catherine Charles Charlotte Chris Christian Christina Christine "
    "Christoph Christopher Claire Claude Claudia Craig Dan Daniel Daniela David Dennis Diana "
    "Diego Dieter Dirk Dmitry Donald Douglas Edward Elena Elizabeth Emily Emma Eric Erik Eva "
    "Fabio Federico Felix Fernando Florian Francesco Francisco Frank Fred Gabriel Gary Geoffrey "
    "Georg George Gerhard Giorgio Giovanni Giuseppe Gonzalo Greg Gregory Hannah Hans Harry Heinz "
    "Helen Henrik Henry Hiroshi Hugo Ian Igor Ilse Ilya Ingrid Isabel Ivan Jack Jacob Jacques "
    "James Jan Jane Janet Jason Javier Jean Jeff Jeffrey Jennifer Jens Jeremy Jessica Jim Joe "
    "Johan Johannes John Jonas Jonathan Jorge Jose Joseph Joshua Juan Judith Julia Julie Justin "
    "Karen Karl Kate Katherine Keith Ken Kenneth Kevin Klaus Lars Laura Laurent Leslie Linda Lisa "
    "Luca Lucy Luis Lukas Manuel Marc Marco Margaret Maria Marie Mario Mark Markus Mary Matteo "
    "Matthew Matthias Max Michael Michel Michelle Miguel Mike Nancy Nathan Neil Nicholas Nick "
    "Nicolas Nicole Nils Olga Oliver Olivier Pablo Paolo Patricia Patrick Paul Pedro Per Peter "
    "Philip Philipp Philippe Pierre Rachel Rafael Ralf Ralph Raymond Rebecca Ricardo Richard "
    "Robert Roberto Roger Ronald Ruth Ryan Sam Samuel Sandra Sara Sarah Sean Sebastian Sergey "
    "Sergio Simon Sophie Stefan Stefano Stephan Stephanie Stephen Steve Steven Susan Sven Thomas "
    "Tim Timothy Tobias Tom Tony Ulrich Uwe Victor Vincent Vladimir Walter Werner William "
    "Wolfgang Yann Yoshua";

bool is_common_given_name(Slice word) {
    return word_is_listed(word, GIVEN_NAMES);
}
