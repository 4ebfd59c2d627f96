namespace Muster
{
    public partial struct Vec3
    {
        /// <summary>With no <paramref name="z"/>, a goal or a spawn point lies on the lowest ground there.</summary>
        public Vec3(double x, double y, double z = Constants.Ground)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }
}
