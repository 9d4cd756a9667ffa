/* Complex indices from refractiveindex.info (CC0): gold, silver and copper by Johnson and Christy 1972, and platinum by
 * the Lorentz-Drude fit of Rakic et al. 1998. */
#include "kernel/math/vector.h"
#include "scene/gem.h"

typedef struct measured_index {
    float nanometres, n, k;
} measured_index;

static const measured_index gold[] = {
    {367.9f, 1.48f, 1.895f}, {381.5f, 1.46f, 1.933f}, {397.4f, 1.47f, 1.952f}, {413.3f, 1.46f, 1.958f},
    {430.5f, 1.45f, 1.948f}, {450.9f, 1.38f, 1.914f}, {471.4f, 1.31f, 1.849f}, {495.9f, 1.04f, 1.833f},
    {520.9f, 0.62f, 2.081f}, {548.6f, 0.43f, 2.455f}, {582.1f, 0.29f, 2.863f}, {616.8f, 0.21f, 3.272f},
    {659.5f, 0.14f, 3.697f}, {704.5f, 0.13f, 4.103f}, {756.0f, 0.14f, 4.542f}, {821.1f, 0.16f, 5.083f}};

static const measured_index silver[] = {
    {367.9f, 0.07f, 1.657f}, {381.5f, 0.05f, 1.864f}, {397.4f, 0.05f, 2.07f},  {413.3f, 0.05f, 2.275f},
    {430.5f, 0.04f, 2.462f}, {450.9f, 0.04f, 2.657f}, {471.4f, 0.05f, 2.869f}, {495.9f, 0.05f, 3.093f},
    {520.9f, 0.05f, 3.324f}, {548.6f, 0.06f, 3.586f}, {582.1f, 0.05f, 3.858f}, {616.8f, 0.06f, 4.152f},
    {659.5f, 0.05f, 4.483f}, {704.5f, 0.04f, 4.838f}, {756.0f, 0.03f, 5.242f}, {821.1f, 0.04f, 5.727f}};

static const measured_index copper[] = {
    {367.9f, 1.36f, 1.975f}, {381.5f, 1.33f, 2.045f}, {397.4f, 1.32f, 2.116f}, {413.3f, 1.28f, 2.207f},
    {430.5f, 1.25f, 2.305f}, {450.9f, 1.24f, 2.397f}, {471.4f, 1.25f, 2.483f}, {495.9f, 1.22f, 2.564f},
    {520.9f, 1.18f, 2.608f}, {548.6f, 1.02f, 2.577f}, {582.1f, 0.7f, 2.704f},  {616.8f, 0.3f, 3.205f},
    {659.5f, 0.22f, 3.747f}, {704.5f, 0.21f, 4.205f}, {756.0f, 0.24f, 4.665f}, {821.1f, 0.26f, 5.18f}};

static const measured_index platinum[] = {
    {371.16f, 1.6456f, 2.6753f}, {382.98f, 1.678f, 2.7494f},  {395.16f, 1.7112f, 2.8236f}, {407.74f, 1.7447f, 2.8981f},
    {420.71f, 1.7784f, 2.9734f}, {434.1f, 1.8122f, 3.0499f},  {447.92f, 1.8461f, 3.128f},  {462.17f, 1.8803f, 3.2082f},
    {476.88f, 1.915f, 3.2909f},  {492.06f, 1.9507f, 3.3763f}, {507.71f, 1.9876f, 3.4646f}, {523.87f, 2.0263f, 3.5559f},
    {540.54f, 2.0671f, 3.6502f}, {557.74f, 2.1105f, 3.7474f}, {575.49f, 2.1569f, 3.8471f}, {593.81f, 2.2065f, 3.9492f},
    {612.7f, 2.2597f, 4.0533f},  {632.2f, 2.3165f, 4.159f},   {652.32f, 2.377f, 4.2658f},  {673.08f, 2.4412f, 4.3734f},
    {694.5f, 2.5088f, 4.4813f},  {716.6f, 2.5798f, 4.5893f},  {739.41f, 2.6538f, 4.697f},  {762.94f, 2.7304f, 4.8043f},
    {787.22f, 2.8092f, 4.911f}};

/* Interpolates linearly. Each table extends beyond both ends of the traced wavelengths. */
complex_index conductor_index(rutile_conductor conductor, float nanometres) {
    static const measured_index *const tables[] = {gold, silver, copper, platinum};
    const measured_index *row = tables[conductor - RUTILE_CONDUCTOR_GOLD];
    while (row[1].nanometres < nanometres) row++;
    float share = (nanometres - row->nanometres) / (row[1].nanometres - row->nanometres);
    return (complex_index){lerp(row->n, row[1].n, share), lerp(row->k, row[1].k, share)};
}
