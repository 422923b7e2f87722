mod brute_force;
mod figures;
mod fixtures;
mod forward;
mod leaks;
mod shared_fits;
mod splits;
