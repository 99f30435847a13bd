// A contact: an obstacle that the mover touches, as the planes that part the two.
//
// Against a face or a curve there is one plane. At a corner there are more, and the mover need keep
// to only one of them. That is why a seam does not snag:
//
//        +-----+
//        |mover|  -->      The next tile offers its side and its top,
//     ---+-----+-----      and the top lets the mover by.
//      floor   | next
#ifndef CAROM_MOVE_STAGES_CONTACTS_H
#define CAROM_MOVE_STAGES_CONTACTS_H

#include "move/stages/obstacle.h"

#define PLANE_LIMIT 6

typedef struct {
  Vec normal;
  double max_lean;  // a motion may lean into the plane by this slope
  bool is_own;      // at a corner: a face of the part, and not of the mover or of another part
  bool is_borrowed; // from another contact
  bool may_stop;    // otherwise the plane only lets motions by
} Plane;

// In rising order: it blocks nothing; it blocks only the mover's wish; it blocks its velocity.
typedef enum { CONTACT_IDLE, CONTACT_PRESSED, CONTACT_MET } ContactState;

typedef struct {
  const Obstacle *obstacle;
  Response response;
  int count;
  bool is_curved; // its first plane is a tangent, and no face
  bool is_corner; // its planes differ
  double gap;
  Plane planes[PLANE_LIMIT];

  // What the solver makes of it.
  ContactState state;
  const Plane *surface; // NULL if it is idle, or buried among the others
} Contact;

typedef struct {
  Contact *first, *end;
} Contacts;

// The place at which contacts are made, with what their tolerances depend on.
typedef struct {
  Vec at;
  double scale;  // of the largest obstacle touched, so that all at one place are judged alike
  double length; // of the motion to come
} ContactSite;

CAROM_SHARED bool obstacle_is_touched(const Obstacle *obstacle, const ContactSite *site,
                                      Proximity *near);
// `near` is from obstacle_is_touched.
CAROM_SHARED void contact_make(Contact *contact, const Obstacle *obstacle, const ContactSite *site,
                               Proximity near);
// Gives each contact those faces of the others that it lies behind. What is flush with a floor then
// has the floor's plane, whichever of its own corners is nearest. Marks the planes that are hidden.
CAROM_SHARED void contacts_compare(Contacts contacts, const ContactSite *site);

static inline const Plane *contact_plane(const Contact *contact, Vec normal) {
  for (int i = 0; i < contact->count; i++)
    if (same_normal(contact->planes[i].normal, normal)) return &contact->planes[i];
  return NULL;
}

// Takes a unit direction.
static inline bool contact_blocks(const Contact *contact, Vec direction) {
  for (int i = 0; i < contact->count; i++)
    if (vec_dot(direction, contact->planes[i].normal) >= -contact->planes[i].max_lean) return false;
  return true;
}

#endif
